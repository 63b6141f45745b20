#pragma once

#include <string>

namespace rocsmith {

std::string version();

}  // namespace rocsmith
