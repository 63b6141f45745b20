#include "io/formats/bytes.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <filesystem>
#include <memory>

#include "io/limits.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/files.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

}  // namespace

Bytes::Bytes(const std::string& path) {
  std::error_code not_a_file;
  const std::uintmax_t size = path == "-" ? 0 : std::filesystem::file_size(path, not_a_file);
  if (!not_a_file && size > limits::file_bytes)
    throw InputError(fmt::format("{} is larger than the limit of {} GiB", path, limits::file_bytes >> 30U));
  const int file = not_a_file || size < mebibyte ? -1 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file >= 0) {
    void* mapping = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    ::close(file);
    if (mapping != MAP_FAILED) {
      mapping_ = static_cast<char*>(mapping);
      size_ = size;
      return;
    }
  }
  copy_ = read_file(path, limits::piped_bytes);
}

Bytes::~Bytes() {
  if (mapping_ != nullptr) ::munmap(mapping_, size_);
}

void Bytes::release_before(const char* position) {
  if (mapping_ == nullptr) return;
  const std::size_t whole_pages = static_cast<std::size_t>(position - mapping_) / mebibyte * mebibyte;
  if (whole_pages <= released_) return;
  ::madvise(mapping_ + released_, whole_pages - released_, MADV_DONTNEED);
  released_ = whole_pages;
}

std::string gunzipped(std::string_view bytes, const std::string& source) {
  constexpr int gzip_only = 16 + MAX_WBITS;
  const auto refuse_size = [&] {
    throw InputError(fmt::format("{} unpacks to more than the limit of {} MiB. Unpack it first.", source,
                                 limits::unpacked_bytes >> 20U));
  };
  if (bytes.size() > limits::unpacked_bytes) refuse_size();
  z_stream stream{};
  if (inflateInit2(&stream, gzip_only) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  stream.next_in =
      reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));  // zlib does not write through it.
  stream.avail_in = static_cast<uInt>(bytes.size());
  // The last four bytes hold the size, lowest first, unless the file is cut short. If that is too large, the
  // unpacking only has to tell which, and keeps nothing.
  const bool may_fit = static_cast<unsigned char>(bytes.back()) <= limits::unpacked_bytes >> 24U;
  std::size_t size = 0;
  std::string text;
  std::string piece(mebibyte / 16, 0);
  for (int status = Z_OK; status != Z_STREAM_END || stream.avail_in > 0;) {
    if (status == Z_STREAM_END) inflateReset(&stream);
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InputError(fmt::format("{} is a gzip file that is damaged or cut short", source));
    size += piece.size() - stream.avail_out;
    if (size > limits::unpacked_bytes) refuse_size();
    if (may_fit) text.append(piece, 0, piece.size() - stream.avail_out);
  }
  return text;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding, const std::string& source) {
  constexpr std::size_t greatest_growth = 4;
  const auto text = std::make_unique_for_overwrite<char[]>(greatest_growth * bytes.size() + 1);  // NOLINT
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError(
        fmt::format("unknown --encoding {}. `iconv --list` shows the names.", in_quotes(encoding)));
  char* in = const_cast<char*>(bytes.data());  // iconv does not write through it.
  char* out = text.get();
  std::size_t in_left = bytes.size();
  std::size_t out_left = greatest_growth * bytes.size();
  ::iconv(converter, &in, &in_left, &out, &out_left);
  ::iconv_close(converter);
  if (in_left > 0) refuse_encoding({text.get(), out}, encoding, source);
  return {text.get(), out};
}

void refuse_encoding(std::string_view before, const std::string& encoding, const std::string& source) {
  std::size_t line = 1;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] == '\r' || (before[i] == '\n' && (i == 0 || before[i - 1] != '\r'))) ++line;
  }
  throw InputError(
      fmt::format("{}, line {}: this is not {} text. Name the file's encoding with --encoding, such as "
                  "windows-1252 or UTF-16.",
                  source, line, encoding));
}

}  // namespace rocsmith
