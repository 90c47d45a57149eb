#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// What a host's function or variable is called on one target, or on all if `target` is empty.
struct Spelling {
  string_view target;  // `wgsl`, `glsl` or `msl`
  string_view text;
};

/// How a function or variable relates to code outside its own file.
struct Linkage {
  enum Kind : u8 {
    kExport,
    kPrototype,  // Another file must export it. Its body is a stand-in, as are those of the rest.
    kHost,       // The host's own code defines it.
    kRaw,        // A call prints its spelling, with `$0`, `$1`... for the arguments.
  };

  Kind kind = kExport;
  List<Spelling> spellings;
};

/// Something that an entry point needs the host's code to define.
struct Requirement {
  const Value* symbol;  // A function or a global that is not in the module.
  string_view spelling;
};

/// A function of a library.
struct Export {
  const Function* function;
  Name printed_name;
};

}  // namespace refract::ir
