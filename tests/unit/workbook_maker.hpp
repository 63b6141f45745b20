#pragma once

#include <zip.h>

#include <map>
#include <string>

namespace rocsmith::testing {

/// The XML inside the root element of each part of a workbook.
struct WorkbookParts {
  std::string first_sheet;
  std::string second_sheet = {};
  std::string strings = {};
  std::string styles = {};
  std::string workbook = R"(<sheets><sheet name="One" r:id="a"/><sheet name="Two" r:id="b"/></sheets>)";
};

inline std::string zip_of(const std::map<std::string, std::string>& files) {
  zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(memory);
  zip_t* archive = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, content] : files) {
    const zip_int64_t index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  zip_close(archive);
  zip_stat_t facts;
  zip_source_stat(memory, &facts);
  std::string bytes(facts.size, '\0');
  zip_source_open(memory);
  zip_source_read(memory, bytes.data(), bytes.size());
  zip_source_close(memory);
  zip_source_free(memory);
  return bytes;
}

inline std::string workbook_of(const WorkbookParts& parts) {
  const auto within = [](const std::string& root, const std::string& content) {
    return "<" + root + ">" + content + "</" + root + ">";
  };
  return zip_of({{"_rels/.rels",
                  within("Relationships", R"(<Relationship Type="/officeDocument" Target="xl/book.xml"/>)")},
                 {"xl/_rels/book.xml.rels", within("Relationships", R"(<Relationship Id="a" Target="one.xml"/>
                    <Relationship Id="b" Target="/xl/two.xml"/>
                    <Relationship Type="/sharedStrings" Target="strings.xml"/>
                    <Relationship Type="/styles" Target="styles.xml"/>)")},
                 {"xl/book.xml", within("workbook", parts.workbook)},
                 {"xl/one.xml", within("worksheet", parts.first_sheet)},
                 {"xl/two.xml", within("worksheet", parts.second_sheet)},
                 {"xl/strings.xml", within("sst", parts.strings)},
                 {"xl/styles.xml", within("styleSheet", parts.styles)}});
}

}  // namespace rocsmith::testing
