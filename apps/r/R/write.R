path_of <- function(path) {
  if (!is_string(path)) refuse("a path must be one string")
  path.expand(path)
}

# Never over a file that `source` was made from.
write_text <- function(text, path, source) {
  job <- attr(source, "state")$job
  inputs <- unlist(c(if (is.character(job$data)) job$data, job$options[c("join", "catalog")]))
  .Call(c_write_text, path_of(path), text, inputs)
}

write_report <- function(x, path, format = NULL) {
  state <- state_of(x)
  if (is.null(format)) format <- tolower(tools::file_ext(path_of(path)))
  formats <- c("html", "json", "csv", "txt")
  if (!is_string(format) || !format %in% formats) {
    refuse("`format`, or else the file's extension, must be one of ", quoted(formats))
  }
  report <- report_of(state)
  text <- switch(format, html = page_of(state)$html, json = report$json, csv = report$csv, txt = report$text)
  write_text(text, path, x)
  invisible(path)
}

write_figures <- function(x, directory) {
  page <- page_of(state_of(x))
  dir.create(path_of(directory), showWarnings = FALSE, recursive = TRUE)
  paths <- file.path(directory, sprintf("%s.svg", names(page$charts)))
  for (i in seq_along(paths)) write_text(page$svg[[i]], paths[[i]], x)
  invisible(paths)
}
