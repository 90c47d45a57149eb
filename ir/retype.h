#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Replaces some types, and rebuilds those that are made of them. Each type is mapped once,
/// so a struct has one replacement.
class TypeMap {
 public:
  /// Asked about each type before its parts. Null keeps the type, but for what its parts become.
  /// Void drops it from every struct.
  using Rule = Callback<const Type*(const Type*)>;

  /// `rule` must outlive the map.
  TypeMap(Module& module, Rule rule) : module_(module), rule_(rule), mapped_(module.arena) {}

  const Type* operator()(const Type* type);

 private:
  const Type* rebuild(const Type* type);

  Module& module_;
  Rule rule_;
  Map<const Type*, const Type*> mapped_;
};

/// Gives a constant's replacement, of the given type; or null to replace it part by part.
/// Never asked about zeros, which stay zeros.
using ConstantRule = Callback<Constant*(Constant*, const Type*)>;

/// Changes the type of every global, function, parameter, instruction and constant, in place.
/// A `Convert` or `Bitcast` that is left with nothing to do is removed, so a pass can first
/// rewrite operations between such casts, with every type right, and then call this.
void retype(Module& module, TypeMap& types, ConstantRule rule);

}  // namespace refract::ir
