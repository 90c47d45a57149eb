#pragma once

#include "driver/pipeline.h"

namespace refract {

/// Compiles each combination of the request's `variants`, on the job's threads if it has any. Equal
/// outputs are shared, and a manifest says which belong to which. The diagnostics are those of the first
/// variant that fails, or else of the first that warns. Nothing depends on the threads' timing.
Outcome run_variants(Context& context, Sources& sources, FileSystem& files, const Request& request,
                     const refract_job& job);

}  // namespace refract
