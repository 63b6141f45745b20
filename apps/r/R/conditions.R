# The C++ code calls `fail` and `refuse` by name.
fail <- function(..., class = NULL) {
  stop(errorCondition(paste0(...), class = c(class, "rocsmith_error"), call = NULL))
}

refuse <- function(...) fail(..., class = "rocsmith_input_error")

tell <- function(text, class) {
  message(structure(list(message = text, call = NULL), class = c(class, "message", "condition")))
}

tell_notes <- function(notes) {
  for (note in notes) tell(paste0("Note: ", .Call(c_in_r_words, note), "\n"), "rocsmith_note")
}

quoted <- function(names, most = 12L) {
  listed <- paste0("'", names[seq_len(min(most, length(names)))], "'", collapse = ", ")
  if (length(names) > most) paste(listed, "and", length(names) - most, "more") else listed
}

is_string <- function(x) is.character(x) && length(x) == 1L && !is.na(x)

check_count <- function(x, name, least) {
  if (!is.numeric(x) || length(x) != 1L || !isTRUE(x >= least && x <= .Machine$integer.max && x == round(x))) {
    refuse("`", name, "` must be a whole number, ", least, " or more")
  }
}

# A method's `...` would otherwise swallow a misspelt argument.
refuse_extras <- function(...) {
  if (...length() > 0L) refuse("unused arguments: ", quoted(c(...names(), rep("", ...length()))[seq_len(...length())]))
}
