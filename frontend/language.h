#pragma once

#include "support/base.h"

namespace refract {

enum class HlslVersion : u16 { V2016 = 2016, V2017 = 2017, V2018 = 2018, V2021 = 2021, V202x = 2029 };

/// The flags that change what source text means.
struct Language {
  HlslVersion version = HlslVersion::V2021;
  bool has_16bit_types = false;
  bool is_row_major_default = false;

  bool at_least(HlslVersion wanted) const { return version >= wanted; }
};

}  // namespace refract
