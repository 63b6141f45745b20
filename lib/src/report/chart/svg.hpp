#pragma once

#include <pugixml.hpp>

#include "rocsmith/report/chart/chart.hpp"

namespace rocsmith {

/// Adds an svg element, to a page or to a document of its own.
void add_svg(pugi::xml_node parent, const Chart& chart);

/// An element that holds `text` as text, whatever is in it.
pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view text);

}  // namespace rocsmith
