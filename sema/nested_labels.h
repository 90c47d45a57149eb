#pragma once

#include "sema/checker.h"

namespace refract::sema {

/// Rewrites a switch that jumps into an `if` or a loop, which structured control flow cannot do.
///
/// Before:
///   switch (n) { case 0: do { a(); case 1: b(); } while (more()); }
/// After:
///   uint sought = 3;
///   switch (n) { case 0: sought = 1; break; case 1: sought = 2; break; }
///   switch (0) { default:
///     if (sought == 1) sought = 0;
///     if (sought <= 2) do { if (sought == 0) a(); if (sought == 2) sought = 0; if (sought == 0) b(); } while
///     (more());
///   }
///
/// Labels are numbered in order. Until the one that is sought is passed, no statement runs and no condition
/// is evaluated: a branch is entered if it holds that label.
Stmt* lift_nested_labels(Checker& checker, const Stmt& choice);

}  // namespace refract::sema
