#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "rocsmith/report/page.hpp"

namespace rocsmith {

// Text in a figure, whose font is not known until it is shown.

/// Without the characters and bytes that XML forbids.
std::string xml_text(std::string_view text);

/// In pixels. It errs on the wide side for the usual sans-serif fonts.
double text_width(std::string_view text, double font_size);

/// Lines of at most `width`, broken at spaces if possible. If `most` are too few, the middle gives way to an
/// ellipsis, since long names tend to differ at their ends.
std::vector<std::string> wrapped(std::string_view text, double font_size, double width, std::size_t most);

/// Adds an svg element, to a page or to a document of its own.
void add_svg(pugi::xml_node parent, const Chart& chart);

/// An element that holds `text` as text, whatever is in it.
pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view text);

}  // namespace rocsmith
