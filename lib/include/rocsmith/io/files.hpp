#pragma once

#include <string>
#include <string_view>

#include "rocsmith/model/model.hpp"

namespace rocsmith {

/// "-" is standard input. Throws InputError if it cannot be read or is larger than `most_bytes`.
std::string read_file(const std::string& path, std::size_t most_bytes);

Model load_model(const std::string& path);

/// Writes beside `path` and then renames, so that a failure leaves any existing file as it was.
void write_file(const std::string& path, std::string_view content);

/// Throws InputError if write_file is bound to fail, or would replace one of `inputs`. For use before long
/// work.
void check_output_path(const std::string& path, const std::vector<std::string>& inputs);

/// The same for a folder that is to be made if need be.
void check_output_folder(const std::string& path);

}  // namespace rocsmith
