// WASI has no setjmp. Here a jump is a JavaScript exception, which web/index.js throws and catches.
#pragma once

using jmp_buf = int[1];

/// Calls `action(context)`. False if that ends in a jump to `target`.
extern "C" [[clang::import_module("host"), clang::import_name("runUntilJump")]] bool run_until_jump(
    jmp_buf target, void (*action)(void*), void* context);

extern "C" [[noreturn, clang::import_module("host"), clang::import_name("jump")]] void longjmp(jmp_buf, int);
