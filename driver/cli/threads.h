#pragma once

#include <cstddef>

namespace refract {

/// A `refract_job::parallel_for` that uses every core, and shows its progress on a terminal.
void run_on_all_cores(void* context, size_t count, void (*task)(void*, size_t), void* task_context);

}  // namespace refract
