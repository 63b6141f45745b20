#include "io/formats/readstat_parser.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

void check_transport_file(std::string_view bytes, const std::string& source) {
  // It does not state its number of rows, but it is made of whole records.
  constexpr std::size_t record_bytes = 80;
  if (bytes.size() % record_bytes != 0)
    throw InputError(fmt::format("{} is damaged: it is cut short", source));
  std::size_t members = 0;
  for (std::size_t at = 0; at < bytes.size(); at += record_bytes)
    members += bytes.substr(at).starts_with("HEADER RECORD*******MEMB") ? 1 : 0;
  if (members > 1) {
    throw InputError(fmt::format("{} holds {} data sets. Save the one that you want in a file of its own.",
                                 source, members));
  }
}

void refuse_deleted_rows(std::string_view bytes, const std::string& source) {
  constexpr std::size_t word_size_at = 32;
  constexpr std::size_t byte_order_at = 37;
  if (bytes.size() <= byte_order_at) return;
  const std::size_t word_bytes = bytes[word_size_at] == '3' ? 8 : 4;
  const bool is_little_endian = bytes[byte_order_at] == 1;
  // The "row size" subheader begins with this word. Its words 6 and 7 count all the rows, and the deleted
  // ones.
  constexpr std::string_view signature = "\xF7\xF7\xF7\xF7";
  for (std::size_t at = bytes.find(signature); at != std::string_view::npos;
       at = bytes.find(signature, at + 1)) {
    const std::string_view subheader = bytes.substr(at - at % word_bytes);
    if (at % 4 != 0 || subheader.size() < 8 * word_bytes) continue;
    const auto word = [&](std::size_t place) {
      std::uint64_t value = 0;
      for (std::size_t i = 0; i < word_bytes; ++i)
        value =
            value << 8U | static_cast<unsigned char>(
                              subheader[place * word_bytes + (is_little_endian ? word_bytes - 1 - i : i)]);
      return value;
    };
    if (word(6) > bytes.size() || word(7) > word(6)) continue;  // The bytes were part of a value.
    if (word(7) == 0) return;
    throw InputError(fmt::format(
        "{} still holds {}, which cannot be told from the others here. Copy the data set in SAS, as in "
        "`data clean; set study; run;`, and use the copy.",
        source, count_of(word(7), "deleted row")));
  }
}

}  // namespace rocsmith
