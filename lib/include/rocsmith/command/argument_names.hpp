#pragma once

#include <string>
#include <string_view>

namespace rocsmith {

enum class Host { r, python };

/// The library's messages name options as the command line does. This rewrites them as the host's users type
/// them: "--missing drop" becomes `missing = "drop"` in R. Users' own text, which is in quotes, stays.
std::string with_argument_names(std::string_view message, Host host);

}  // namespace rocsmith
