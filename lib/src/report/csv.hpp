#pragma once

#include <string>

namespace rocsmith {

/// The fewest digits that read back as the same double.
std::string shortest(double number);

}  // namespace rocsmith
