#pragma once

#include "driver/outputs.h"

namespace refract {

struct Outcome {
  refract_status status = REFRACT_OK;
  List<Output> outputs;  // None unless all went well.
};

/// Parses and checks the input once, then lowers, legalizes and prints it for each target.
/// `defines` stands in for the request's own.
Outcome run_pipeline(Context& context, Sources& sources, FileSystem& files, const Request& request,
                     List<string_view> defines);

}  // namespace refract
