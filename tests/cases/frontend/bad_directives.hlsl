#inclde "x"  // error: '#inclde' is not a preprocessor directive [unknown-directive]
#define  // error: '#define' needs the name of a macro [invalid-directive]
#ifdef 3  // error: [invalid-directive]
#endif
#line x  // error: [invalid-directive]
#define TWICE(a, a) a  // error: two parameters have this name [invalid-macro]
#define OPEN(a b)  // error: expected ')' after the parameters
#define QUOTE(a) #b  // error: '#' must be followed by a parameter
#define EDGE(a) a##  // error: '##' needs a token on each side
#define OPTION(...) __VA_OPT__(  // error: '__VA_OPT__' must be followed by tokens in parentheses
#if 1 +  // error: expected a value at the end [invalid-condition]
#elif 1 / 0  // error: division by zero
#elif 1.5  // error: only integers are allowed
#elif UNKNOWN(1)  // error: 'UNKNOWN' is not a function-like macro
#else
#else  // error: '#else' comes after '#else' [misplaced-conditional]
#endif
#endif  // error: '#endif' has no '#if'
#error out of range: 3  // error: out of range: 3 [error-directive]
_Pragma(3)  // error: [invalid-pragma-operator]
#if 1  // error: [unclosed-conditional]
