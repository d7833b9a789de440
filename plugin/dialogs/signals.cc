// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/signals.h"

#include "plugin/dialogs/messages.h"

namespace facesketch::plugin {
namespace {

template <typename Handler>
gulong connect(void* object, const char* signal, GCallback call, Handler handler) {
  return g_signal_connect_data(
      object, signal, call, new Handler(std::move(handler)),
      [](gpointer data, GClosure*) { delete static_cast<Handler*>(data); }, G_CONNECT_SWAPPED);
}

void call_plain(const std::function<void()>* handler) { guarded(*handler); }

gboolean call_with_argument(const std::function<void(void*)>* handler, void* argument) {
  guarded([&] { (*handler)(argument); });
  return TRUE;
}

}  // namespace

gulong on(void* object, const char* signal, std::function<void()> handler) {
  return connect(object, signal, G_CALLBACK(call_plain), std::move(handler));
}

void on_argument(void* object, const char* signal, std::function<void(void*)> handler) {
  connect(object, signal, G_CALLBACK(call_with_argument), std::move(handler));
}

}  // namespace facesketch::plugin
