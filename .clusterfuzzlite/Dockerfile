FROM gcr.io/oss-fuzz-base/base-builder
COPY . $SRC/twinsolve
WORKDIR $SRC/twinsolve
RUN printf '#!/bin/bash\nexec "$SRC/twinsolve/.clusterfuzzlite/build.sh"\n' > $SRC/build.sh
