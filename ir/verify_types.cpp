#include "ir/verify_types.h"

#include <bit>

#include "ir/jumps.h"
#include "ir/result_shape.h"
#include "ir/texture_call.h"

namespace refract::ir {
namespace {

bool is_scalar(const Type* type, Scalar scalar) {
  return type->is(TypeKind::Scalar) && type->scalar == scalar;
}
bool is_index(const Type* type) { return is_scalar(type, Scalar::I32) || is_scalar(type, Scalar::U32); }
bool is_void(const Type* type) { return type->is(TypeKind::Void); }
bool is_composite(const Type* type) {
  return type->kind >= TypeKind::Vector && type->kind <= TypeKind::Struct;
}

/// Whether `type` is as wide as `shape`, and made of `scalar`.
bool has_shape(const Type* type, const Type* shape, Scalar scalar) {
  return type->is_scalar_or_vector() && shape->is_scalar_or_vector() && type->count == shape->count &&
         type->scalar == scalar;
}

u32 arity_of(Op op) {
  if (op >= Op::Add && op <= Op::MatrixScale) return 2;
  switch (op) {
    case Op::Min:
    case Op::Max:
    case Op::Pow:
    case Op::Atan2:
    case Op::Step:
    case Op::Dot:
    case Op::Cross:
    case Op::Distance:
    case Op::Reflect: return 2;
    case Op::Select:
    case Op::Clamp:
    case Op::Lerp:
    case Op::SmoothStep:
    case Op::Fma:
    case Op::Refract:
    case Op::FaceForward: return 3;
    default: return 1;
  }
}

bool accepts(Op op, Scalar scalar) {
  if (op == Op::Any || op == Op::All) return scalar == Scalar::Bool;
  if (op == Op::F16ToF32) return scalar == Scalar::U32;
  if (op == Op::F32ToF16) return scalar == Scalar::F32;
  if (op == Op::Equal || op == Op::NotEqual) return true;
  if (op == Op::Not || (op >= Op::And && op <= Op::Xor)) return !is_float(scalar);
  if (op == Op::ShiftLeft || op == Op::ShiftRight || (op >= Op::CountBits && op <= Op::ReverseBits))
    return is_integer(scalar);
  if ((op >= Op::Saturate && op <= Op::IsInf) || op >= Op::Cross) return is_float(scalar);
  return scalar != Scalar::Bool;
}

class TypeRules {
 public:
  explicit TypeRules(const Inst* inst)
      : inst_(inst),
        op_(inst->op),
        result_(inst->type),
        count_(min(own_operand_count(inst), inst->operand_count())) {}

  bool hold() const {
    if (op_ <= Op::Select) return value_holds();
    if (op_ >= Op::MatrixMultiply && op_ <= Op::Determinant) return count_ == arity_of(op_) && matrix_holds();
    if (op_ <= Op::FaceForward) return count_ == arity_of(op_) && arithmetic_holds();
    if (op_ <= Op::StoreSwizzle) return memory_holds();
    if (is_atomic(op_)) return atomic_holds();
    if (is_texture(op_)) {
      const u32 present = (inst_->immediate | 1) % (1U << std::size(TextureCall::kOperandNames));
      return count_ == static_cast<u32>(std::popcount(present)) && type(0)->is_resource() && texel_holds();
    }
    if (is_derivative(op_)) return count_ == 1 && type(0) == result_ && result_->is_scalar_or_vector();
    if (is_wave(op_)) return wave_holds();
    return op_ < Op::Barrier ? buffer_holds() : control_holds();
  }

 private:
  const Type* type(u32 operand) const { return inst_->operand(operand)->type; }
  const Type* pointee() const {
    return count_ > 0 && type(0)->is(TypeKind::Pointer) ? type(0)->element : nullptr;
  }

  bool lanes_fit(const Type* vector, const Type* picked) const {
    if (!vector->is(TypeKind::Vector) || !picked->is(TypeKind::Vector) || vector->scalar != picked->scalar)
      return false;
    for (u32 i = 0; i < picked->count; ++i) {
      if (lane_of(inst_->immediate, i) >= vector->count) return false;
    }
    return true;
  }

  bool construct_holds() const {
    if (!is_composite(result_)) return false;
    u32 parts = 0;
    for (u32 i = 0; i < count_; ++i) {
      if (result_->is(TypeKind::Vector)) {
        if (!type(i)->is_scalar_or_vector() || type(i)->scalar != result_->scalar) return false;
        parts += type(i)->count;
      } else if (i >= result_->count || type(i) != result_->part(parts++)) {
        return false;
      }
    }
    return parts == result_->count || (result_->is(TypeKind::Vector) && parts == 1);
  }

  bool value_holds() const {
    if (op_ == Op::Construct) return construct_holds();
    if (count_ != (op_ == Op::Index ? 2 : arity_of(op_))) return false;
    const Type* first = type(0);
    switch (op_) {
      case Op::Let: return first == result_ && !is_void(result_);
      case Op::Extract:
        return is_composite(first) &&
               (inst_->immediate < first->count || (first->is(TypeKind::Array) && first->count == 0)) &&
               first->part(inst_->immediate) == result_;
      case Op::Index: return is_composite(first) && first->element == result_ && is_index(type(1));
      case Op::Swizzle: return lanes_fit(first, result_);
      case Op::Convert: return has_shape(result_, first, result_->scalar);
      case Op::Bitcast:
        if (first->has_resource) return result_->has_resource;
        return first->is_scalar_or_vector() && result_->is_scalar_or_vector() && !first->has(Scalar::Bool) &&
               !result_->has(Scalar::Bool) &&
               size_of(first->scalar) * first->count == size_of(result_->scalar) * result_->count;
      default:
        return type(1) == result_ && type(2) == result_ && result_->is_scalar_or_vector() &&
               (is_scalar(first, Scalar::Bool) || has_shape(first, result_, Scalar::Bool));
    }
  }

  bool matrix_holds() const {
    const Type* a = type(0);
    const auto columns = [](const Type* matrix) { return matrix->element->count; };
    const auto is_matrix = [&](const Type* matrix, u32 rows, u32 width) {
      return matrix->is_native_matrix() && matrix->scalar == a->scalar && matrix->count == rows &&
             columns(matrix) == width;
    };
    if (op_ == Op::MatrixMultiply && a->is(TypeKind::Vector)) {
      return result_->is(TypeKind::Vector) && is_matrix(type(1), a->count, result_->count) &&
             result_ == type(1)->element;
    }
    if (!a->is_native_matrix()) return false;
    switch (op_) {
      case Op::MatrixScale: return result_ == a && is_scalar(type(1), a->scalar);
      case Op::Transpose: return is_matrix(result_, columns(a), a->count);
      case Op::Determinant: return a->count == columns(a) && is_scalar(result_, a->scalar);
      default:
        if (type(1) == a->element)
          return result_->is(TypeKind::Vector) && result_->scalar == a->scalar && result_->count == a->count;
        return result_->is_native_matrix() && is_matrix(type(1), columns(a), columns(result_)) &&
               is_matrix(result_, a->count, columns(result_));
    }
  }

  bool arithmetic_holds() const {
    const Type* first = type(0);
    if (first->is_native_matrix())
      return (op_ == Op::Add || op_ == Op::Subtract) && type(1) == first && result_ == first;
    if (!first->is_scalar_or_vector() || !accepts(op_, first->scalar)) return false;
    if (op_ >= Op::Any && !first->is(TypeKind::Vector)) return false;
    if (op_ == Op::Cross && first->count != 3) return false;
    if (op_ == Op::ShiftLeft || op_ == Op::ShiftRight)
      return result_ == first && has_shape(type(1), first, Scalar::U32);
    for (u32 i = 1; i < count_; ++i) {
      if (type(i) != (op_ == Op::Refract && i == 2 ? first->element : first)) return false;
    }
    const ResultShape shape = result_shape(op_, first->scalar);
    return shape.is_scalar ? is_scalar(result_, shape.scalar) : has_shape(result_, first, shape.scalar);
  }

  bool memory_holds() const {
    if (op_ == Op::Var)
      return result_->is(TypeKind::Pointer) && (count_ == 0 || (count_ == 1 && type(0) == result_->element));
    const Type* target = pointee();
    if (!target || count_ != (op_ == Op::Load ? 1 : 2)) return false;
    if (op_ == Op::Load) return result_ == target;
    if (op_ == Op::Store) return type(1) == target && is_void(result_);
    if (op_ == Op::StoreSwizzle) return lanes_fit(target, type(1)) && is_void(result_);
    if (!is_composite(target) || !is_index(type(1)) || !result_->is(TypeKind::Pointer)) return false;
    if (!target->is(TypeKind::Struct)) return result_->element == target->element;
    const Constant* index = inst_->operand(1)->as<Constant>();
    return index && index->bits < target->count &&
           result_->element == target->part(static_cast<u32>(index->bits));
  }

  bool buffer_holds() const {
    if (op_ == Op::ArrayLength) return count_ == 1 && pointee() && is_scalar(result_, Scalar::U32);
    if (count_ != (op_ == Op::BufferAt ? 2 : 1) || !type(0)->is(TypeKind::Buffer)) return false;
    if (op_ == Op::BufferAt) return result_->is(TypeKind::Pointer) && is_scalar(type(1), Scalar::U32);
    return op_ == Op::BufferData ? result_->is(TypeKind::Pointer) : is_scalar(result_, Scalar::U32);
  }

  bool texel_holds() const {
    if (op_ < Op::TextureLoad || op_ > Op::TexelPointer) return true;
    const TextureCall call = TextureCall::of(inst_);
    const Type* texel = op_ == Op::TextureStore && call.texel ? call.texel->type : result_;
    if (call.coords ? !call.coords->type->is_scalar_or_vector() : op_ != Op::TextureLoad) return false;
    if (call.layer && !call.layer->type->is(TypeKind::Scalar)) return false;
    if (op_ == Op::TexelPointer) return texel->is(TypeKind::Pointer) && texel->element->is(TypeKind::Scalar);
    return texel->is(TypeKind::Vector) && texel->count == 4 && (op_ == Op::TextureStore) == is_void(result_);
  }

  bool atomic_holds() const {
    const Type* target = pointee();
    if (!target || count_ != (op_ == Op::AtomicLoad ? 1 : op_ == Op::AtomicCompareExchange ? 3 : 2))
      return false;
    if (target->is(TypeKind::Atomic)) target = target->element;
    for (u32 i = 1; i < count_; ++i) {
      if (type(i) != target) return false;
    }
    return target->is(TypeKind::Scalar) && (op_ == Op::AtomicStore ? is_void(result_) : result_ == target);
  }

  bool wave_holds() const {
    if (!result_->is_scalar_or_vector()) return false;
    if (op_ <= Op::WaveIsFirstLane) return count_ == 0 && result_->is(TypeKind::Scalar);
    if (op_ == Op::WaveBallot) return count_ == 1 && is_scalar(type(0), Scalar::Bool) && result_->count == 4;
    if (op_ == Op::WaveMatch) return count_ == 1 && result_->count == 4;
    if (op_ == Op::WaveMultiPrefix) return count_ == 2 && type(0) == result_ && type(1)->count == 4;
    if (op_ == Op::WaveReadAt || op_ == Op::QuadReadAt)
      return count_ == 2 && type(0) == result_ && is_scalar(type(1), Scalar::U32);
    return count_ == 1 && type(0) == result_;
  }

  bool gives(const Type* wanted) const {
    return is_void(wanted) ? count_ == 0 : count_ == 1 && type(0) == wanted;
  }

  bool yield_holds() const {
    const Inst* owner = inst_->block->owner;
    if (!owner) return false;
    if (owner->op != Op::Loop) return gives(owner->type);
    if (count_ == 0) return inst_->block != owner->blocks[0];
    return count_ == 1 && inst_->block != owner->blocks[1] && is_scalar(type(0), Scalar::Bool);
  }

  bool call_holds() const {
    if (count_ == 0 || !inst_->callee()) return false;
    const Function* callee = inst_->callee();
    if (count_ != callee->parameters.size() + 1 || result_ != callee->type || callee->entry) return false;
    for (u32 i = 1; i < count_; ++i) {
      if (type(i) != callee->parameters[i - 1]->type) return false;
    }
    return true;
  }

  bool control_holds() const {
    switch (op_) {
      case Op::Call: return call_holds();
      case Op::Native: return inst_->native != nullptr;
      case Op::IsHelperLane: return count_ == 0 && is_scalar(result_, Scalar::Bool);
      case Op::Interpolate: return (count_ == 1 || count_ == 2) && type(0) == result_;
      case Op::TargetSamples: return count_ == 0 && is_scalar(result_, Scalar::U32);
      case Op::Phi:
        return count_ == 0 && !is_void(result_) && !result_->is(TypeKind::Pointer) && !result_->has_resource;
      case Op::If: return count_ == 1 && is_scalar(type(0), Scalar::Bool) && inst_->blocks.size() == 2;
      case Op::Switch: return count_ == 1 && is_index(type(0));
      case Op::Loop: return count_ == 0 && is_void(result_) && inst_->blocks.size() == 3;
      case Op::Yield: return yield_holds() && is_void(result_);
      case Op::Return: return gives(inst_->function()->type) && is_void(result_);
      default: return count_ == 0 && is_void(result_);
    }
  }

  const Inst* inst_;
  Op op_;
  const Type* result_;
  u32 count_;
};

}  // namespace

bool is_well_typed(const Inst* inst) { return TypeRules(inst).hold(); }

}  // namespace refract::ir
