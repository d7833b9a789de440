// SPDX-License-Identifier: GPL-3.0-or-later
// A convolution layer for OpenCV's networks. On these small networks it is about twice as fast as
// OpenCV's own, and its result does not depend on the number of threads.
#pragma once

namespace facesketch {

// Networks that are read from now on use it.
void register_convolution();

}  // namespace facesketch
