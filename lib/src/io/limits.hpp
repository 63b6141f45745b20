#pragma once

#include <cstddef>

// Far above real use. They make a damaged file fail quickly, before it fills the memory.
namespace rocsmith::limits {

inline constexpr std::size_t rows = 20'000'000;
inline constexpr std::size_t columns = 1'000'000;
inline constexpr std::size_t cells = 500'000'000;
/// For a worksheet or a transposed table, whose cells are all held as text for a while.
inline constexpr std::size_t sheet_cells = 50'000'000;
inline constexpr std::size_t cell_bytes = std::size_t{128} << 10U;
inline constexpr std::size_t file_bytes = std::size_t{16} << 30U;
inline constexpr std::size_t piped_bytes = std::size_t{2} << 30U;
inline constexpr std::size_t unpacked_bytes = std::size_t{1} << 30U;

}  // namespace rocsmith::limits
