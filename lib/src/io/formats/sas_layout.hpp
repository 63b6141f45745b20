#pragma once

#include <string>
#include <string_view>

// What ReadStat passes over in a SAS file, and would so misread. Each throws InputError.
namespace rocsmith {

/// Refuses a transport file that is cut short, or that holds several data sets.
void check_transport_file(std::string_view bytes, const std::string& source);

/// SAS deletes a row by marking it, and ReadStat reads it all the same.
void refuse_deleted_rows(std::string_view bytes, const std::string& source);

}  // namespace rocsmith
