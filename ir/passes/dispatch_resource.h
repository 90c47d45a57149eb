#pragma once

#include "ir/builder.h"

namespace refract::ir {

/// Replaces `inst`, a resource operation, by a switch on `selector` with a copy of it for each of
/// `labels`; the last is the default. `bind` gives the copy for one label, by position, its resource.
/// If `inst` gives a pointer, the switches are around the reads and writes through that pointer.
///
/// Neighbouring pixels may choose different cases. So a sample takes its derivatives ahead of the
/// switch, and an operation that cannot be given derivatives runs for every case and is then selected.
void dispatch_resource(Module& module, Inst* inst, Value* selector, List<u32> labels,
                       Callback<void(Inst* copy, u32 position)> bind);

}  // namespace refract::ir
