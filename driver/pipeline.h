#pragma once

#include "driver/files.h"
#include "driver/outputs.h"

namespace refract {

struct Outcome {
  refract_status status = REFRACT_OK;
  List<Output> outputs;  // None unless all went well.
};

/// Parses and checks the input once, then lowers, legalizes and prints it for each target.
Outcome run_pipeline(Context& context, Sources& sources, CallerFiles& files, const Request& request);

}  // namespace refract
