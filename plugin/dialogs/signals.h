// SPDX-License-Identifier: GPL-3.0-or-later
// Connecting C++ functions to GObject signals. What a handler throws is shown to the user.
#pragma once

#include <gtk/gtk.h>

#include <functional>

namespace facesketch::plugin {

// For a signal that expects no answer. The handler lives as long as the object.
gulong on(void* object, const char* signal, std::function<void()> handler);

// For a signal with one argument, such as an event, that the handler fully deals with.
void on_argument(void* object, const char* signal, std::function<void(void*)> handler);

template <typename Event>
void on_event(void* object, const char* signal, std::function<void(Event&)> handler) {
  on_argument(object, signal, [handler = std::move(handler)](void* event) {
    handler(*static_cast<Event*>(event));
  });
}

}  // namespace facesketch::plugin
