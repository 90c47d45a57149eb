struct { int x; } result();  // error: a type cannot be defined here
void parameter(struct P { int x; } p);  // error: a type cannot be defined here
static int cast = (struct { int x; })0;  // error: a type cannot be defined here
enum Later value;  // error: an enum must be defined before it is named
template <typename T> namespace N {}  // error: a template must declare one function
cbuffer { float nameless; }  // error: a buffer needs a name
float late() static;  // error: expected ';' or the function's body
float wide() : 3;  // error: expected a semantic or a register
