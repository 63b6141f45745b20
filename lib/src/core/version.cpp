#include "rocsmith/core/version.hpp"

namespace rocsmith {

std::string version() { return ROCSMITH_VERSION; }

}  // namespace rocsmith
