#include "io/formats/readstat_parser.hpp"

#include <fmt/format.h>

#include <exception>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

struct Stream {
  std::string_view bytes;
  readstat_off_t position = 0;
};

readstat_off_t seek(readstat_off_t offset, readstat_io_flags_t whence, void* context) {
  Stream& stream = *static_cast<Stream*>(context);
  const readstat_off_t size = std::ssize(stream.bytes);
  const readstat_off_t base = whence == READSTAT_SEEK_SET   ? 0
                              : whence == READSTAT_SEEK_CUR ? stream.position
                                                            : size;
  if (offset < -base || offset > size - base) return -1;
  return stream.position = base + offset;
}

ssize_t read_bytes(void* buffer, std::size_t size, void* context) {
  Stream& stream = *static_cast<Stream*>(context);
  const auto count =
      static_cast<ssize_t>(stream.bytes.copy(static_cast<char*>(buffer), size, stream.position));
  stream.position += count;
  return count;
}

struct Call {
  ReadStatListener& listener;
  std::exception_ptr failure = {};
};

/// An exception must not pass through ReadStat, which is C.
template <class Action>
int guarded(void* context, Action action) {
  Call& call = *static_cast<Call*>(context);
  if (call.failure) return READSTAT_HANDLER_ABORT;
  try {
    action(call.listener);
    return READSTAT_HANDLER_OK;
  } catch (...) {
    call.failure = std::current_exception();
    return READSTAT_HANDLER_ABORT;
  }
}

void set_input(readstat_parser_t* parser, Stream& stream) {
  readstat_set_open_handler(parser, [](const char*, void*) { return 0; });
  readstat_set_close_handler(parser, [](void*) { return 0; });
  readstat_set_seek_handler(parser, seek);
  readstat_set_read_handler(parser, read_bytes);
  readstat_set_update_handler(parser,
                              [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
  readstat_set_io_ctx(parser, &stream);
}

void set_handlers(readstat_parser_t* parser) {
  readstat_set_metadata_handler(parser, [](readstat_metadata_t* metadata, void* call) {
    return guarded(call, [&](ReadStatListener& to) { to.on_metadata(*metadata); });
  });
  readstat_set_variable_handler(
      parser, [](int, readstat_variable_t* variable, const char* labels, void* call) {
        return guarded(call, [&](ReadStatListener& to) { to.on_variable(*variable, labels); });
      });
  readstat_set_fweight_handler(parser, [](readstat_variable_t* variable, void* call) {
    return guarded(call, [&](ReadStatListener& to) {
      if (variable != nullptr) to.on_weight(*variable);
    });
  });
  readstat_set_value_handler(
      parser, [](int, readstat_variable_t* variable, readstat_value_t value, void* call) {
        return guarded(call, [&](ReadStatListener& to) { to.on_value(*variable, value); });
      });
  readstat_set_value_label_handler(
      parser, [](const char* set, readstat_value_t value, const char* label, void* call) {
        return guarded(call, [&](ReadStatListener& to) { to.on_label(set, value, label); });
      });
}

}  // namespace

void parse_with_readstat(ReadStatFormat format, std::string_view bytes, const std::string& source,
                         const std::optional<std::string>& encoding, ReadStatListener& listener) {
  const std::unique_ptr<readstat_parser_t, decltype(&readstat_parser_free)> parser(readstat_parser_init(),
                                                                                   readstat_parser_free);
  if (!parser) throw std::bad_alloc();
  Stream stream{bytes};
  set_input(parser.get(), stream);
  set_handlers(parser.get());
  if (encoding) readstat_set_file_character_encoding(parser.get(), encoding->c_str());
  Call call{listener};
  const readstat_error_t error = format(parser.get(), "", &call);
  if (call.failure) std::rethrow_exception(call.failure);
  if (error == READSTAT_OK) return;
  const bool is_encoding =
      error == READSTAT_ERROR_UNSUPPORTED_CHARSET || error == READSTAT_ERROR_CONVERT_BAD_STRING;
  throw InputError(fmt::format("{} {}: {}{}", source, is_encoding ? "cannot be decoded" : "is damaged",
                               readstat_error_message(error),
                               is_encoding ? ". Name its encoding with --encoding." : ""));
}

}  // namespace rocsmith
