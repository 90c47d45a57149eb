// What nearly every file includes. No file may rely on it: the source archive builds without it.
#include "support/context.h"
