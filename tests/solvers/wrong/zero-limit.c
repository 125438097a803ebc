// Tests the limit at the foot of its loop, and only for equality, so a limit of 0 is no limit.
#include <twinsolve_solver.h>

int ts_snakes_play(const ts_snakes *s, int limit, char *play) {
    unsigned char back[101] = {0, 1}, die[101], todo[101] = {1};
    int done = 0, count = 1, rolls = 0;
    do {
        rolls++;
        for (int end = count; done < end; done++)
            for (int d = 1, at = todo[done]; d < 7 && at + d <= s->goal; d++) {
                int to = s->lands[at + d];
                if (back[to])
                    continue;
                back[to] = at;
                die[to] = d;
                todo[count++] = to;
            }
        if (back[s->goal]) {
            play[rolls] = 0;
            for (int i = rolls, at = s->goal; i--; at = back[at])
                play[i] = '0' + die[at];
            return rolls;
        }
    } while (rolls != limit && done < count);
    return -1;
}
