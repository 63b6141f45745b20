#include "rocsmith/io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/model/model.hpp"

namespace rocsmith {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string last_error() { return std::generic_category().message(errno); }

bool write_all(std::FILE* file, std::string_view content) {
  return file != nullptr && std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
         std::fflush(file) == 0;
}

bool is_open_as(const std::string& path, int descriptor) {
  struct stat named {};
  struct stat open {};
  return ::stat(path.c_str(), &named) == 0 && ::fstat(descriptor, &open) == 0 && S_ISREG(open.st_mode) &&
         named.st_dev == open.st_dev && named.st_ino == open.st_ino;
}

bool names_descriptor(const std::string& path) {
  return path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

}  // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) {
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) throw InputError(fmt::format("cannot read {}: {}", path, last_error()));
  std::string content;
  std::array<char, 1U << 16U> chunk{};
  while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), file)) {
    if (content.size() + size > most_bytes)
      throw InputError(fmt::format("{} is larger than the limit of {} MiB", path, most_bytes >> 20U));
    content.append(chunk.data(), size);
  }
  if (std::ferror(file) != 0) throw InputError(fmt::format("cannot read {}: {}", path, last_error()));
  return content;
}

Model load_model(const std::string& path) { return parse_model(read_file(path, largest_model_file), path); }

void write_file(const std::string& path, std::string_view content) {
  const auto failure = [&] {
    return std::runtime_error(fmt::format("cannot write {}: {}", path, last_error()));
  };
  // Replacing the file that output is sent to would lose what is in it, and all that is written after.
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!is_open_as(path, descriptor)) continue;
    if (!write_all(File(::fdopen(::dup(descriptor), "wb")).get(), content)) throw failure();
    return;
  }
  struct stat existing {};
  const bool exists = ::stat(path.c_str(), &existing) == 0;
  if (exists &&
      (!S_ISREG(existing.st_mode) || names_descriptor(path))) {  // A pipe or a device cannot be replaced.
    if (!write_all(File(std::fopen(path.c_str(), "ab")).get(), content)) throw failure();
    return;
  }
  const fs::path target = exists ? fs::canonical(path) : fs::path(path);  // A link stays a link.
  const fs::path draft = target.parent_path() / fmt::format(".rocsmith-{:08x}.tmp", std::random_device()());
  const File file(std::fopen(draft.c_str(), "wbx"));
  if (!file) throw failure();
  const int descriptor = ::fileno(file.get());
  if ((exists && ::fchmod(descriptor, existing.st_mode & 0777U) != 0) || !write_all(file.get(), content) ||
      ::fsync(descriptor) != 0 || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    errno = cause;
    throw failure();
  }
}

void check_output_folder(const std::string& path) {
  std::error_code ignored;
  fs::path existing = path.empty() ? fs::path() : fs::absolute(path);
  while (existing.has_relative_path() && !fs::exists(existing, ignored)) existing = existing.parent_path();
  if (!fs::is_directory(existing, ignored))
    throw InputError(fmt::format("cannot write in '{}': name a folder", path));
  if (::access(existing.c_str(), W_OK) != 0)
    throw InputError(fmt::format("cannot write in {}: {}", path, last_error()));
}

void check_output_path(const std::string& path, const std::vector<std::string>& inputs) {
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (input == "-" ? is_open_as(path, STDIN_FILENO) : fs::equivalent(path, input, ignored))
      throw InputError(fmt::format("{} is an input, and would be overwritten", path));
  }
  if (path.empty() || fs::is_directory(path, ignored))
    throw InputError(fmt::format("cannot write '{}': name a file, not a folder", path));
  const fs::path needed = fs::exists(path, ignored) ? fs::path(path) : fs::absolute(path).parent_path();
  if (::access(needed.c_str(), W_OK) != 0)
    throw InputError(fmt::format("cannot write {}: {}", path, last_error()));
}

}  // namespace rocsmith
