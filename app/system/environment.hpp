#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace isomarch {

/// Once there are threads, a variable may safely be changed but not added.
void set_variable(const char* name, const char* value);

/// The folders that a variable lists as the PATH does, but an empty entry stands for none.
std::vector<std::filesystem::path> folders_in_variable(const char* name);

/// Where the user's programs keep their caches; empty if there is no such place.
std::filesystem::path user_cache_folder();

/// Makes a new folder among the temporary files, which only this user can enter. Its name starts with `prefix`.
std::filesystem::path make_temporary_folder(const std::string& prefix);

enum class StandardStream { Output, Error };

bool is_terminal(StandardStream stream);
/// Nothing if it is no terminal, or one that does not tell.
std::optional<int> terminal_columns(StandardStream stream);

}  // namespace isomarch
