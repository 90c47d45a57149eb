// Reads, writes and filters the textures of a job.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

#include "host.h"

namespace stand_in {
namespace {

using Words = std::array<unsigned, 4>;
using Color = std::array<float, 4>;
using Point = std::array<float, 3>;

enum Address : unsigned { kClamp, kRepeat, kMirror };

struct Sampler {
  unsigned is_min_linear;
  unsigned is_mag_linear;
  unsigned is_mip_linear;
  Address address;
  unsigned passing_orders;  // Bits for a reference that is less than, equal to and greater than the texel.
};

struct PendingWrite {
  unsigned block;
  Words* texel;
  Words value;
};

std::vector<PendingWrite> pending_writes;

unsigned extent(const Image& image, Dimension dimension, int axis, unsigned level) {
  return axis == 2 && dimension != k3D ? image.size[2] : std::max(image.size[axis] >> level, 1U);
}

/// Null if it is out of range.
Words* find(const Texel& texel) {
  const Image& image = *image_of(texel.texture);
  if (texel.level >= image.levels || texel.sample >= image.samples) return nullptr;
  const auto size = [&](int axis, unsigned level) {
    return size_t{extent(image, texel.dimension, axis, level)};
  };
  size_t index = 0;
  for (int axis = 2; axis >= 0; --axis) {
    if (texel.at[axis] >= size(axis, texel.level)) return nullptr;
    index = index * size(axis, texel.level) + texel.at[axis];
  }
  for (unsigned level = 0; level < texel.level; ++level)
    index += size(0, level) * size(1, level) * size(2, level);
  return reinterpret_cast<Words*>(block_of(texel.texture) + sizeof(Image)) + index * image.samples +
         texel.sample;
}

int major_axis(const float* direction) {
  const Point size{std::abs(direction[0]), std::abs(direction[1]), std::abs(direction[2])};
  return size[2] >= size[0] && size[2] >= size[1] ? 2 : size[1] >= size[0] ? 1 : 0;
}

int face_of(const float* direction) {
  return 2 * major_axis(direction) + (direction[major_axis(direction)] < 0 ? 1 : 0);
}

/// Where a direction meets the plane of one face of a cube.
Point on_face(int face, const float* d) {
  const float across[6][2] = {{-d[2], -d[1]}, {d[2], -d[1]}, {d[0], d[2]},
                              {d[0], -d[2]},  {d[0], -d[1]}, {-d[0], -d[1]}};
  const float depth = std::abs(d[face / 2]);
  return {(across[face][0] / depth + 1) / 2, (across[face][1] / depth + 1) / 2, 0};
}

/// A cube's filter stops at the edge of its face.
class Filter {
 public:
  explicit Filter(const Lookup& lookup)
      : lookup_(lookup),
        image_(*image_of(lookup.texture)),
        sampler_(*reinterpret_cast<const Sampler*>(block_of(lookup.sampler))),
        axes_(lookup.dimension == k3D ? 3 : 2),
        at_(project(lookup.at)) {}

  Color run() const {
    if (lookup_.kind & kGather) return gather();
    const float wanted = level_of_detail();
    const float level =
        std::fmin(std::fmax(wanted, lookup_.min_level), static_cast<float>(image_.levels - 1));
    if (lookup_.kind == kLevels) return {level, wanted};
    const bool is_linear =
        lookup_.is_real &&
        (std::fmax(wanted, lookup_.min_level) > 0 ? sampler_.is_min_linear : sampler_.is_mag_linear);
    const auto lower = static_cast<unsigned>(std::fmax(level, 0));
    const float between = std::fmax(level, 0) - static_cast<float>(lower);
    if (between == 0 || !sampler_.is_mip_linear || !lookup_.is_real)
      return in_level(lower + (between > 0.5F ? 1 : 0), is_linear);
    Color color{};
    add(color, in_level(lower, is_linear), 1 - between);
    add(color, in_level(lower + 1, is_linear), between);
    return color;
  }

 private:
  static void add(Color& sum, const Color& part, float weight) {
    for (size_t i = 0; weight != 0 && i < sum.size(); ++i) sum[i] += part[i] * weight;
  }

  Point project(const float* at) const {
    return lookup_.dimension == kCube ? on_face(face_of(lookup_.at), at) : Point{at[0], at[1], at[2]};
  }
  float size(int axis, unsigned level) const {
    return static_cast<float>(extent(image_, lookup_.dimension, axis, level));
  }

  float level_of_detail() const {
    if (lookup_.has_level) return lookup_.level;
    if (!lookup_.has_gradients && !is_fragment()) return 0;
    float gradients[2][3];
    std::memcpy(gradients, lookup_.gradients, sizeof gradients);
    const Lanes* quad = lookup_.has_gradients ? nullptr : exchange(lookup_.at, sizeof lookup_.at);
    float longest = 0;
    for (unsigned way = 0; way < 2; ++way) {
      Point moved{};
      for (int axis = 0; axis < 3; ++axis) {
        const auto of_lane = [&](unsigned lane) { return std::bit_cast<Color>(quad->values[lane])[axis]; };
        moved[axis] = lookup_.at[axis] + (quad ? of_lane(1 + way) - of_lane(0) : gradients[way][axis]);
      }
      moved = project(moved.data());
      float squared = 0;
      for (int axis = 0; axis < axes_; ++axis)
        squared += std::pow((moved[axis] - at_[axis]) * size(axis, 0), 2.0F);
      longest = std::max(longest, squared);
    }
    return std::log2(longest) / 2 + lookup_.bias;
  }

  unsigned wrap(int position, int length) const {
    if (sampler_.address == kClamp || lookup_.dimension == kCube) return std::clamp(position, 0, length - 1);
    const int period = sampler_.address == kMirror ? 2 * length : length;
    position = (position % period + period) % period;
    return position < length ? position : period - 1 - position;
  }

  /// Bit N of `corner` steps one texel along axis N from the one that is `shift` texels before the point.
  Color fetch(unsigned level, float shift, unsigned corner) const {
    Texel texel{lookup_.texture, lookup_.dimension, {0, 0, lookup_.layer}, level};
    if (lookup_.dimension == kCube) texel.at[2] = lookup_.layer * 6 + face_of(lookup_.at);
    for (int axis = 0; axis < axes_; ++axis) {
      const auto position = static_cast<int>(std::floor(at_[axis] * size(axis, level) - shift));
      texel.at[axis] = wrap(position + lookup_.offset[axis] + static_cast<int>(corner >> axis & 1),
                            static_cast<int>(size(axis, level)));
    }
    Color color;
    read_texel(&texel, color.data());
    if (!(lookup_.kind & kCompare)) return color;
    const int order = lookup_.reference < color[0] ? 0 : lookup_.reference == color[0] ? 1 : 2;
    return {static_cast<float>(sampler_.passing_orders >> order & 1)};
  }

  Color in_level(unsigned level, bool is_linear) const {
    if (!is_linear) return fetch(level, 0, 0);
    Color color{};
    for (unsigned corner = 0; corner < 1U << axes_; ++corner) {
      float weight = 1;
      for (int axis = 0; axis < axes_; ++axis) {
        const float position = at_[axis] * size(axis, level) - 0.5F;
        const float fraction = position - std::floor(position);
        weight *= corner >> axis & 1 ? fraction : 1 - fraction;
      }
      add(color, fetch(level, 0.5F, corner), weight);
    }
    return color;
  }

  Color gather() const {
    const auto at = [&](unsigned corner) { return fetch(0, 0.5F, corner)[lookup_.channel]; };
    return {at(2), at(3), at(1), at(0)};
  }

  const Lookup& lookup_;
  const Image& image_;
  const Sampler& sampler_;
  int axes_;
  Point at_;
};

}  // namespace

const Image* image_of(Handle texture) { return reinterpret_cast<const Image*>(block_of(texture)); }

void read_texel(const Texel* texel, void* words) {
  const Image& image = *image_of(texel->texture);
  const Words* found = find(*texel);
  Words value{0, 0, 0, image.opaque_alpha};
  for (unsigned i = 0; i < image.channels; ++i) value[i] = found ? (*found)[i] : 0;
  std::memcpy(words, &value, sizeof value);
}

void write_texel(const Texel* texel, const void* words, bool needs_fence) {
  Words* found = find(*texel);
  if (!found || is_helper()) return;
  std::memcpy(
      needs_fence ? &pending_writes.emplace_back(PendingWrite{texel->texture.block, found}).value : found,
      words, sizeof(Words));
}

void publish_texels(Handle texture) {
  const auto is_wanted = [&](const PendingWrite& write) {
    return texture.block == 0 || write.block == texture.block;
  };
  for (const PendingWrite& write : pending_writes) {
    if (is_wanted(write)) *write.texel = write.value;
  }
  std::erase_if(pending_writes, is_wanted);
}

void look_up(const Lookup* lookup, void* words) {
  if (lookup->kind == kLevels) require_fragment();
  if (std::ranges::any_of(lookup->offset, [](int texels) { return texels < -8 || texels > 7; }))
    fail("a texture offset must be from -8 to 7");
  const Color color = Filter(*lookup).run();
  std::memcpy(words, &color, sizeof color);
}

}  // namespace stand_in
