#pragma once

#include <readstat.h>

#include <optional>
#include <string>
#include <string_view>

namespace rocsmith {

/// Hears what ReadStat finds in a file. Its functions may throw.
class ReadStatListener {
 public:
  virtual ~ReadStatListener() = default;

  virtual void on_metadata(const readstat_metadata_t& metadata) = 0;
  /// `label_set` is null if the variable has no value labels.
  virtual void on_variable(const readstat_variable_t& variable, const char* label_set) = 0;
  /// The variable that weighs each row.
  virtual void on_weight(const readstat_variable_t& variable) = 0;
  virtual void on_value(readstat_variable_t& variable, readstat_value_t value) = 0;
  virtual void on_label(const char* label_set, readstat_value_t value, const char* label) = 0;
};

using ReadStatFormat = readstat_error_t (*)(readstat_parser_t*, const char*, void*);

/// Throws InputError if `bytes` are not a sound file of that format.
void parse_with_readstat(ReadStatFormat format, std::string_view bytes, const std::string& source,
                         const std::optional<std::string>& encoding, ReadStatListener& listener);

// What ReadStat passes over in a SAS file, and would so misread. Each throws InputError.

/// Refuses a transport file that is cut short, or that holds several data sets.
void check_transport_file(std::string_view bytes, const std::string& source);

/// SAS deletes a row by marking it, and ReadStat reads it all the same.
void refuse_deleted_rows(std::string_view bytes, const std::string& source);

}  // namespace rocsmith
