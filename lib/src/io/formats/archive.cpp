#include "io/formats/archive.hpp"

#include <fmt/format.h>

#include <vector>

#include "io/limits.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {

Archive::Archive(std::string_view bytes, std::string source) : source_(std::move(source)) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* content = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  if (content != nullptr) zip_.reset(zip_open_from_source(content, ZIP_RDONLY, &error));
  const std::string why = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (zip_) return;
  zip_source_free(content);
  refuse(why);
}

void Archive::refuse(std::string_view why) const {
  throw InputError(fmt::format("{} is damaged, or is not an xlsx workbook: {}", source_, why));
}

bool Archive::has(const std::string& path) const {
  return zip_name_locate(zip_.get(), path.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::unique_ptr<XmlPart> Archive::part(const std::string& path) {
  auto part = std::make_unique<XmlPart>();
  zip_stat_t entry;
  if (zip_stat(zip_.get(), path.c_str(), ZIP_FL_NOCASE, &entry) != 0) return part;
  if (entry.size > limits::unpacked_bytes - unpacked_) {
    throw InputError(fmt::format("{} unpacks to more than the limit of {} MiB. Save the table as CSV.",
                                 source_, limits::unpacked_bytes >> 20U));
  }
  unpacked_ += entry.size;
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), entry.index, 0),
                                                                zip_fclose);
  if (!file) refuse(zip_strerror(zip_.get()));
  // The stated size is not trusted either way. Reading on to the end also makes libzip check the CRC.
  std::vector<char> chunk(std::size_t{1} << 16U);
  while (const zip_int64_t size = zip_fread(file.get(), chunk.data(), chunk.size())) {
    if (size < 0) refuse(zip_file_strerror(file.get()));
    part->bytes.append(chunk.data(), size);
    if (part->bytes.size() > entry.size) refuse(path + " is larger than it claims");
  }
  const pugi::xml_parse_result parsed = part->document.load_buffer_inplace(
      part->bytes.data(), part->bytes.size(),
      pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata);
  if (!parsed) refuse(fmt::format("{}: {}", path, parsed.description()));
  return part;
}

bool is_named(const char* qualified_name, std::string_view name) {
  const std::string_view whole = qualified_name;
  return whole.substr(whole.find(':') + 1) == name;
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return is_named(child.name(), name); });
}

}  // namespace rocsmith
