static int a = 09;  // error: '09' is not a valid number [invalid-number]
static int b = 0x;  // error: [invalid-number]
static float c = 1.5q;  // error: [invalid-number]
static float d = 1e;  // error: [invalid-number]
static int e = 18446744073709551616;  // error: [integer-too-large]
static int f = '';  // error: [invalid-character-literal]
static int g = 1 @ 2;  // error: '@' cannot appear outside a comment or string [stray-character]
// error@+1: this string has no closing quote [unclosed-quote]
string h = "never ends
;
// error@+1: [unclosed-comment]
/* never ends
