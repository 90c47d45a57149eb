#include "ir/run/textures.h"

#include <cmath>

#include "ir/number.h"
#include "ir/real_math.h"
#include "ir/texture_queries.h"

namespace refract::ir {
namespace {

/// For each face of a cube, the axis of the direction that runs across it and the one that runs down it,
/// counted from one, and negative if it runs backwards.
constexpr int kFaceAxes[6][2] = {{-3, -2}, {3, -2}, {1, 3}, {1, -3}, {1, -2}, {-1, -2}};

/// NaN gives `low`.
double clamped(double value, double low, double high) { return value > low ? min(value, high) : low; }

class Lookup {
 public:
  Lookup(const TextureAccess& access, const Inst* inst) : access_(access), call_(TextureCall::of(inst)) {}

  std::span<u8> named_texel() const {
    const double level = number(call_.level);
    if (!(level >= 0 && level < texture_.levels)) return {};
    const double place[] = {number(call_.coords, 0), number(call_.coords, 1),
                            call_.layer ? number(call_.layer) : number(call_.coords, 2)};
    return texel_at(place, static_cast<u32>(level), number(call_.sample));
  }

  void run(Op op, Cell* result) {
    if (op >= Op::TextureSize && op <= Op::TextureSamples) return query(op, result);
    locate();
    double color[4] = {};
    const double level = clamped(max(level_of_detail(), number(call_.min_level)), 0, texture_.levels - 1);
    if (op == Op::Gather || op == Op::GatherCompare) return gather(result);
    if (op == Op::TextureLod || op == Op::TextureLodUnclamped) {
      color[0] = op == Op::TextureLod ? level : level_of_detail();
    } else {
      const bool is_minified = max(level_of_detail(), number(call_.min_level)) > 0;
      const bool is_linear = sampler_.is_linear[is_minified ? Sampler::kMinified : Sampler::kMagnified] != 0;
      const double base = sampler_.is_linear[Sampler::kBetweenLevels] ? level : std::floor(level + 0.5);
      const double blend = base - std::floor(base);
      add_level(static_cast<u32>(base), is_linear, 1 - blend, color);
      if (blend > 0) add_level(static_cast<u32>(base) + 1, is_linear, blend, color);
    }
    const Scalar scalar = op == Op::Sample ? scalar_of(*texture_.format) : Scalar::F32;
    for (u32 i = 0; i < 4; ++i) result[i] = cell_of(scalar, color[i]);
  }

 private:
  static Cell cell_of(Scalar scalar, double value) {
    return {convert_bits(Scalar::F64, scalar, encode_real(Scalar::F64, value)), true};
  }
  static double value_of(Scalar scalar, Cell cell) {
    return decode_real(Scalar::F64, convert_bits(scalar, Scalar::F64, cell.bits));
  }

  /// Zero for an operand or a component that is missing.
  double number(Value* operand, u32 component = 0) const {
    const bool has_it = operand && operand->type->is_scalar_or_vector() && component < operand->type->count;
    return has_it ? value_of(operand->type->scalar, access_.cells(operand)[component]) : 0;
  }

  std::span<u8> texel_at(const double* place, u32 level, double sample = 0) const {
    u64 index = 0;
    for (u32 axis = 3; axis-- > 0;) {
      if (!(place[axis] >= 0 && place[axis] < texture_.extent(axis, level))) return {};
      index = index * texture_.extent(axis, level) + static_cast<u32>(place[axis]);
    }
    if (!(sample >= 0 && sample < texture_.samples)) return {};
    index = texture_.start_of(level) + index * texture_.samples + static_cast<u32>(sample);
    return texture_.bytes.subspan(static_cast<size_t>(index) * texture_.format->bytes(),
                                  texture_.format->bytes());
  }

  void query(Op op, Cell* result) const {
    const double level = number(call_.level);
    const u32 counts[] = {layer_count(), texture_.levels, texture_.samples};
    for (u32 axis = 0; axis < 3; ++axis) {
      const u32 size =
          level >= 0 && level < texture_.levels ? texture_.extent(axis, static_cast<u32>(level)) : 0;
      result[axis] = {
          op == Op::TextureSize ? size : counts[static_cast<u32>(op) - static_cast<u32>(Op::TextureLayers)],
          true};
    }
  }

  u32 layer_count() const { return texture_.size[2] / (is_cube_ ? 6 : 1); }

  /// Finds the layer, and the place in it, from zero to one.
  void locate() {
    for (u32 axis = 0; axis < 3; ++axis) place_[axis] = number(call_.coords, axis);
    layer_ = clamped(std::nearbyint(number(call_.layer)), 0, layer_count() - 1.0);
    if (!is_cube_) return;
    for (u32 axis = 1; axis < 3; ++axis) {
      if (std::abs(place_[axis]) >= std::abs(place_[face_ / 2])) face_ = 2 * axis;
    }
    if (place_[face_ / 2] < 0) ++face_;
    layer_ = 6 * layer_ + face_;
    for (u32 axis = 0; axis < 2; ++axis) place_[axis] = on_face(nullptr, axis);
  }

  /// Where the direction, moved by `step`, meets the plane of the face.
  double on_face(Value* step, u32 axis) const {
    const auto component = [&](u32 i) { return number(call_.coords, i) + number(step, i); };
    const int source = kFaceAxes[face_][axis];
    const double along = component(static_cast<u32>(std::abs(source) - 1)) / std::abs(component(face_ / 2));
    return 0.5 + (source < 0 ? -along : along) / 2;
  }

  double level_of_detail() const {
    if (!call_.ddx) return number(call_.level);
    double longest = 0;
    for (Value* gradient : {call_.ddx, call_.ddy}) {
      double squared = 0;
      for (u32 axis = 0; axis < axes_; ++axis) {
        const double step = is_cube_ ? on_face(gradient, axis) - place_[axis] : number(gradient, axis);
        squared += step * step * texture_.size[axis] * texture_.size[axis];
      }
      longest = max(longest, squared);
    }
    return real::log2(longest) / 2;
  }

  /// In texels. A linear filter starts half a texel earlier.
  double position(u32 axis, u32 level, bool is_linear) const {
    constexpr double kFar = 1e9;
    const double scaled = clamped(place_[axis] * texture_.extent(axis, level), -kFar, kFar);
    return scaled + number(call_.offset, axis) - (is_linear ? 0.5 : 0);
  }

  double addressed(double texel, u32 axis, u32 level) const {
    const double size = texture_.extent(axis, level);
    if (is_cube_ || sampler_.address[axis] == Sampler::kClamp) return clamped(texel, 0, size - 1);
    const double period = sampler_.address[axis] == Sampler::kRepeat ? size : 2 * size;
    const double wrapped = texel - std::floor(texel / period) * period;
    return wrapped < size ? wrapped : period - 1 - wrapped;
  }

  /// Bit N of `corner` takes the next texel along axis N. With a comparison, each channel is its outcome.
  void fetch(u32 level, bool is_linear, u32 corner, double* color) const {
    double place[] = {0, 0, layer_};
    for (u32 axis = 0; axis < axes_; ++axis)
      place[axis] =
          addressed(std::floor(position(axis, level, is_linear)) + (corner >> axis & 1), axis, level);
    Cell texel[4];
    const std::span<u8> bytes = texel_at(place, level);
    if (!bytes.empty()) decode_texel(*texture_.format, bytes.data(), texel);
    const double reference = number(call_.compare);
    for (u32 i = 0; i < 4; ++i) {
      color[i] = value_of(scalar_of(*texture_.format), texel[i]);
      const u8 outcome = reference < color[i]   ? Sampler::kLess
                         : reference > color[i] ? Sampler::kGreater
                                                : Sampler::kEqual;
      if (call_.compare) color[i] = sampler_.comparison & outcome ? 1 : 0;
    }
  }

  void add_level(u32 level, bool is_linear, double share, double* sum) const {
    for (u32 corner = 0; corner < (is_linear ? 1U << axes_ : 1); ++corner) {
      double weight = share;
      for (u32 axis = 0; is_linear && axis < axes_; ++axis) {
        const double past = position(axis, level, true) - std::floor(position(axis, level, true));
        weight *= corner >> axis & 1 ? past : 1 - past;
      }
      double color[4];
      fetch(level, is_linear, corner, color);
      for (u32 i = 0; i < 4 && weight > 0; ++i) sum[i] += weight * color[i];
    }
  }

  /// Counterclockwise from the lower left.
  void gather(Cell* result) const {
    for (const u32 corner : {2, 3, 1, 0}) {
      double color[4];
      fetch(0, true, corner, color);
      *result++ =
          cell_of(call_.compare ? Scalar::F32 : scalar_of(*texture_.format), color[call_.component % 4]);
    }
  }

  const TextureAccess& access_;
  const TextureCall call_;
  const Texture& texture_ = access_.texture;
  const Sampler& sampler_ = access_.sampler;
  const bool is_cube_ = call_.texture->type->shape.dimension == Dimension::Cube;
  const u32 axes_ = extent_count(call_.texture->type->shape);
  double place_[3] = {};
  double layer_ = 0;
  u32 face_ = 0;
};

}  // namespace

u64 Texture::start_of(u32 level) const {
  u64 count = 0;
  while (level-- > 0) count += u64{extent(0, level)} * extent(1, level) * extent(2, level) * samples;
  return count;
}

std::span<u8> TextureAccess::texel(const Inst* inst) const { return Lookup(*this, inst).named_texel(); }

void TextureAccess::look_up(Inst* inst) const {
  Cell result[4];
  Lookup(*this, inst).run(inst->op, result);
  for (u32 i = 0; inst->type->is_scalar_or_vector() && i < inst->type->count; ++i) cells(inst)[i] = result[i];
}

}  // namespace refract::ir
