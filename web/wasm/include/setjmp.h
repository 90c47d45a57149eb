// WASI has no setjmp. The library jumps only when memory runs out, so here the jump is a JavaScript
// exception, and the host drops the whole instance.
#pragma once

using jmp_buf = int[1];

#define setjmp(target) 0

extern "C" [[noreturn, clang::import_module("host"), clang::import_name("outOfMemory")]] void longjmp(jmp_buf,
                                                                                                      int);
