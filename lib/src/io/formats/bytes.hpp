#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rocsmith {

/// A file's content. A large file is mapped, so that its reader need not hold all of it at once.
class Bytes {
 public:
  /// "-" is standard input.
  explicit Bytes(const std::string& path);
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  ~Bytes();

  [[nodiscard]] std::string_view view() const {
    return mapping_ != nullptr ? std::string_view(mapping_, size_) : copy_;
  }
  /// Gives back the memory of all that lies before `position`, which stays readable.
  void release_before(const char* position);

 private:
  char* mapping_ = nullptr;
  std::size_t size_ = 0;
  std::size_t released_ = 0;
  std::string copy_;
};

/// Unpacks gzip, of one member or several.
std::string gunzipped(std::string_view bytes, const std::string& source);

/// Throws InputError with the line of the first byte that does not decode.
std::string to_utf8(std::string_view bytes, const std::string& encoding, const std::string& source);

/// `before` is the text up to the bytes that do not decode.
[[noreturn]] void refuse_encoding(std::string_view before, const std::string& encoding,
                                  const std::string& source);

}  // namespace rocsmith
