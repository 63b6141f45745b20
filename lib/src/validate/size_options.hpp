#pragma once

#include "rocsmith/validate/sample_size.hpp"

namespace rocsmith {

/// Its kind, target and options, with the defaults filled in. Throws InputError for a request that no study
/// can meet.
StudySize plan_of(const SizeOptions& given);

}  // namespace rocsmith
