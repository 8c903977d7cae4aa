#pragma once

// PoCL keeps each program that it has compiled in a folder of its own cache. It trusts the files there, and aborts or
// crashes on one that a power cut or a full disk has damaged.

#include <functional>
#include <string>

namespace isomarch {

/// Removes damaged files and then calls `build`, which builds a program that depends on nothing but `recipe`. The
/// first time, the whole cache is checked; later only that program's folder.
void with_sound_pocl_cache(const std::string& recipe, const std::function<void()>& build);

}  // namespace isomarch
