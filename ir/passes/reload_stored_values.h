#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Reads the value of an assignment back from its variable, so that printing it takes no temporary.
///
/// Before:
///   %1 = subtract (load %n), 1;  store %n, %1;  %more = greater %1, 0
/// After, which prints as `n--` and `n > 0`:
///   store %n, (subtract (load %n), 1);  %more = greater (load %n), 0
///
/// Requires: nothing.
/// Ensures:  an unnamed value that is stored at once to a whole local has no other use.
void reload_stored_values(Module& module);

inline constexpr Pass kReloadStoredValues{"reload_stored_values", reload_stored_values,
                                          "Reads an assignment's value back from its variable."};

}  // namespace refract::ir
