#pragma once

#include <zip.h>

#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace rocsmith {

/// One parsed XML file of a workbook. Its nodes' text lies in `bytes`.
struct XmlPart {
  std::string bytes;
  pugi::xml_document document;

  [[nodiscard]] pugi::xml_node root() const { return document.document_element(); }
};

/// The zip archive that an xlsx workbook is.
class Archive {
 public:
  /// `bytes` must outlive it.
  Archive(std::string_view bytes, std::string source);

  [[nodiscard]] bool has(const std::string& path) const;
  /// A part that is not there is empty. Throws InputError if it is damaged, or past the limit on all parts.
  std::unique_ptr<XmlPart> part(const std::string& path);

  [[noreturn]] void refuse(std::string_view why) const;

 private:
  std::string source_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  std::size_t unpacked_ = 0;
};

/// Some writers put a namespace prefix on every name, so these go by what follows it.
bool is_named(const char* qualified_name, std::string_view name);
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);

}  // namespace rocsmith
