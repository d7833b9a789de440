// SPDX-License-Identifier: GPL-3.0-or-later
// libvips, which reads and writes picture files.
#pragma once

// Or its header defines macros with names such as Rect.
#define VIPS_DISABLE_COMPAT
#include <vips/vips.h>

#include <memory>

namespace facesketch {

// Call it before anything of libvips. The first call loads its modules, which the filters in GIMP
// have no reason to wait for.
void start_vips();

struct VipsUnref {
  void operator()(void* object) const { g_object_unref(object); }
};

template <typename Object>
using VipsPointer = std::unique_ptr<Object, VipsUnref>;

}  // namespace facesketch
