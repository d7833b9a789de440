// SPDX-License-Identifier: GPL-3.0-or-later
// libvips, loaded when it is first used. With the hundred libraries that it needs, that takes about
// 40 ms, which the filters in GIMP have no reason to spend.
#pragma once

// Or its header defines macros with names such as Rect.
#define VIPS_DISABLE_COMPAT
#include <vips/vips.h>

#include <memory>

namespace facesketch {

// Throws Fault::kFile if libvips is not installed.
void* vips_symbol(const char* name);

// VIPS(vips_copy)(...) calls vips_copy(...).
#define VIPS(function) reinterpret_cast<decltype(&(function))>(vips_symbol(#function))

struct VipsUnref {
  void operator()(void* object) const { g_object_unref(object); }
};

template <typename Object>
using VipsPointer = std::unique_ptr<Object, VipsUnref>;

}  // namespace facesketch
