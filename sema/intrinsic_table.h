#pragma once

#include "ir/builder.h"
#include "sema/type.h"

namespace refract::sema {

struct Intrinsic;

/// A parameter or result of an intrinsic.
struct Formal {
  enum class Role : u8 { In, Out, AtomicTarget, Void };

  Role role = Role::In;
  bool has_own_scalar = false;  // Else it has the one that the call's `T` arguments agree on.
  Scalar scalar = Scalar::Float;
  u8 width = 0;  // One for a scalar; zero for the shape that the call's arguments agree on.
  char letter = 0;
};

/// Written as in `"b(T,>u,T3)"`. A type is a letter and perhaps a width: `T` is the call's own
/// scalar, and `b i u f d h s w` are bool, int, uint, float, double, float16_t, int16_t and uint16_t.
/// `p` and `q` are int8_t4_packed and uint8_t4_packed. `v` is void, `>` marks an output and `&` an atomic's
/// destination. A mistyped one fails the build.
struct Signature {
  static constexpr u32 kMaxParameters = 4;

  consteval Signature(const char* text) : result(parse(text)) {
    expect(*text++ == '(');
    while (*text != ')') {
      if (count > 0) expect(*text++ == ',');
      parameters[count++] = parse(text);
    }
  }

  List<Formal> formals() const { return {parameters, size_t{count}}; }

  Formal result;
  Formal parameters[kMaxParameters];
  u8 count = 0;

 private:
  static void signature_is_mistyped();
  static consteval void expect(bool condition) {
    if (!condition) signature_is_mistyped();
  }

  static consteval Formal parse(const char*& text) {
    using enum Scalar;
    constexpr string_view kLetters = "biufdhswpq";
    constexpr Scalar kScalars[] = {Bool, Int, Uint, Float, Double, Float16, Int16, Uint16, Uint, Uint};
    Formal formal;
    if (*text == '>' || *text == '&')
      formal.role = *text++ == '>' ? Formal::Role::Out : Formal::Role::AtomicTarget;
    const char letter = formal.letter = *text++;
    if (letter == 'v') formal.role = Formal::Role::Void;
    formal.has_own_scalar = letter != 'T' && letter != 'v';
    if (formal.has_own_scalar) formal.scalar = kScalars[kLetters.find(letter)];
    if (*text >= '1' && *text <= '4') formal.width = static_cast<u8>(*text++ - '0');
    return formal;
  }
};

/// What `T` may be. The first five convert any other scalar; the rest refuse it.
enum class Scalars : u8 {
  Any,
  Numeric,
  Integer,
  Float,
  FloatOrDouble,
  Double,
  Bits16,
  Bits32,
  AtomicInteger,
  AtomicIntegerOrFloat,
  AtomicFloat,
};

/// What shape the arguments without a width may agree on. The last three are rules of their own.
enum class Shapes : u8 { Any, Vectors, WordPairs, Square, Transposed, Product };

enum class Purity : u8 {
  Constant,  // Constant arguments give a constant.
  Varying,   // Depends on the thread or its neighbours.
  Effect,    // Must run exactly when the source says.
};

/// What an expansion is given: a call's inputs, in order, or one row of each if they are matrices
/// and the result has their shape.
struct Site {
  ir::Builder& builder;
  const Intrinsic& intrinsic;
  List<ir::Value*> inputs;
  const ir::Type* result;
  u32 output = 0;  // Zero asks for the result, one for the first output, and so on.

  ir::Value* operator[](size_t index) const { return inputs[index]; }
};

using Expansion = ir::Value*(const Site& site);

/// One way to call an intrinsic. Those of one name are adjacent, and differ in their number of arguments.
struct Intrinsic {
  string_view name;
  Signature signature;
  Scalars scalars = Scalars::Any;
  ir::Op op = ir::Op::Let;
  Expansion* expand = nullptr;  // Null if the call is `op` and nothing more.
  Shapes shapes = Shapes::Any;
  Purity purity = Purity::Constant;
  u8 detail = 0;  // For `expand`, or else the operation's immediate.
  /// Of one that no target has: what `Checker::unsupported` is to say.
  const char* refusal = nullptr;
};

List<Intrinsic> all_intrinsics();

}  // namespace refract::sema
