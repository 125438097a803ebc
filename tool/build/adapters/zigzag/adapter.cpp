// The same, for a compiler to take as C++.
#include "adapter.c"
