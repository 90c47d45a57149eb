#define INNER(a) a + ;  // note: expanded from macro 'INNER'
#define OUTER(a) INNER(a)  // note: expanded from macro 'OUTER'
static float x = OUTER(1)  // error: expected an expression before ';'
