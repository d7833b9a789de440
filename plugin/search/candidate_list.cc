// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/candidate_list.h"

#include <algorithm>

#include "core/base/text.h"
#include "plugin/call/call.h"
#include "plugin/dialogs/messages.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

const cv::Size kThumbnailSize(112, 140);
constexpr int kCardGap = 4;

int width_of(GtkWidget* widget) {
  GtkAllocation place;
  gtk_widget_get_allocation(widget, &place);
  return place.width;
}

void destroy_children(GtkWidget* box) {
  gtk_container_foreach(
      GTK_CONTAINER(box), [](GtkWidget* child, void*) { gtk_widget_destroy(child); }, nullptr);
}

}  // namespace

CandidateList::CandidateList(Handlers handlers)
    : handlers_(std::move(handlers)), worker_([](const Error&) {}) {}

CandidateList::~CandidateList() {
  if (arranging_ != 0) g_source_remove(arranging_);
}

GtkWidget* CandidateList::widget() {
  rows_ = column({}, 2 * kCardGap);
  gtk_container_set_border_width(GTK_CONTAINER(rows_), kCardGap);
  GtkWidget* port = gtk_viewport_new(nullptr, nullptr);
  gtk_viewport_set_shadow_type(GTK_VIEWPORT(port), GTK_SHADOW_NONE);
  gtk_container_add(GTK_CONTAINER(port), rows_);
  pane_ = scrolled(port, {770, 310});
  // Widgets cannot be moved while their places are being worked out.
  on(rows_, "size-allocate", [this] {
    const auto later = [](void* self) -> gboolean {
      static_cast<CandidateList*>(self)->arranging_ = 0;
      static_cast<CandidateList*>(self)->arrange();
      return G_SOURCE_REMOVE;
    };
    if (arranging_ == 0) arranging_ = g_idle_add(later, this);
  });
  gtk_container_set_focus_vadjustment(
      GTK_CONTAINER(rows_), gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(pane_)));
  return pane_;
}

CandidateList::Card CandidateList::new_card(const Candidate& candidate) {
  const int place = static_cast<int>(cards_.size());
  // In GIMP's dark themes a plain button looks the same when it is down.
  const auto toggle = [](const char* label, const char* tooltip) {
    return growing(with_tooltip(gtk_check_button_new_with_label(label), tooltip));
  };
  Card card{gtk_frame_new(nullptr), gtk_image_new(),
            gtk_radio_button_new_from_widget(
                cards_.empty() ? nullptr : GTK_RADIO_BUTTON(cards_.back().choice)),
            toggle(_("Alike"), _("This face resembles the person: look for more like it")),
            toggle(_("Rule out"), _("This is not the person: leave them out of the next list"))};
  gtk_widget_set_size_request(card.image, kThumbnailSize.width, kThumbnailSize.height);
  gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(card.choice), /*draw_indicator=*/FALSE);
  gtk_button_set_relief(GTK_BUTTON(card.choice), GTK_RELIEF_NONE);
  GtkWidget* caption = gtk_label_new(
      format("%d. %s", place + 1, display_name(candidate.file.filename()).c_str()).c_str());
  gtk_label_set_xalign(GTK_LABEL(caption), 0);
  gtk_label_set_ellipsize(GTK_LABEL(caption), PANGO_ELLIPSIZE_END);
  gtk_label_set_max_width_chars(GTK_LABEL(caption), 1);
  gtk_container_add(GTK_CONTAINER(card.choice), column({card.image, caption}, 2));
  gtk_container_add(GTK_CONTAINER(card.whole),
                    column({card.choice, row({card.resembles, card.ruled_out}, 2)}, 2));

  on(card.choice, "toggled", [this, card, place] {
    if (!is_down(card.choice)) return;
    selected_ = place;
    handlers_.selected();
  });
  const auto pressed =
      +[](GtkWidget* widget, GdkEventButton* event, CandidateList* self) -> gboolean {
    if (event->type == GDK_2BUTTON_PRESS) guarded(self->handlers_.opened, widget);
    return FALSE;
  };
  g_signal_connect(card.choice, "button-press-event", G_CALLBACK(pressed), this);
  for (GtkWidget* mark : {card.resembles, card.ruled_out}) {
    on(mark, "toggled", [this, card] {
      if (setting_buttons_) return;
      // Selecting the card sets its buttons to what has been said so far.
      const bool resembles = is_down(card.resembles);
      const bool ruled_out = is_down(card.ruled_out);
      set_down(card.choice, true);
      handlers_.marked(resembles, ruled_out);
    });
  }
  return card;
}

void CandidateList::arrange() {
  constexpr int kRoomForScrollbar = 24;
  if (cards_.empty()) return;
  const int card_width = std::max(width_of(cards_[0].whole), kThumbnailSize.width) + kCardGap;
  const int columns = std::max(1, (width_of(pane_) - kRoomForScrollbar) / card_width);
  if (std::exchange(columns_, columns) == columns) return;
  for (const Card& card : cards_) {
    g_object_ref_sink(card.whole);
    GtkWidget* parent = gtk_widget_get_parent(card.whole);
    if (parent != nullptr) gtk_container_remove(GTK_CONTAINER(parent), card.whole);
  }
  destroy_children(rows_);
  GtkWidget* line = nullptr;
  for (size_t i = 0; i < cards_.size(); ++i) {
    if (i % columns == 0) {
      line = row({}, kCardGap);
      pack(rows_, line);
    }
    pack(line, cards_[i].whole);
    g_object_unref(cards_[i].whole);
  }
  gtk_widget_show_all(rows_);
}

void CandidateList::show(const std::vector<Candidate>& candidates) {
  worker_.cancel();
  cards_.clear();
  destroy_children(rows_);
  for (const Candidate& candidate : candidates) cards_.push_back(new_card(candidate));
  selected_ = cards_.empty() ? -1 : 0;
  columns_ = 0;
  arrange();
  show_opinions(candidates);
  // One by one, so that the first ranks come first.
  worker_.start([this, candidates](const Worker::Link& link) {
    for (size_t place = 0; place < candidates.size(); ++place) {
      link.progress().report(0, {});
      const Candidate& candidate = candidates[place];
      // A photo that has just changed stays blank, and says so when it is opened.
      attempt([&] {
        link.post([this, place,
                   head = portrait(read_candidate(candidate).pixels, candidate.eyes,
                                   kThumbnailSize.width)] {
          gtk_image_set_from_pixbuf(GTK_IMAGE(cards_[place].image), pixbuf_of(head).get());
        });
      });
    }
  });
}

void CandidateList::show_opinions(const std::vector<Candidate>& candidates) {
  setting_buttons_ = true;
  for (size_t place = 0; place < cards_.size(); ++place) {
    const Opinion& opinion = candidates.at(place).opinion;
    set_down(cards_[place].resembles, opinion.resembles);
    set_down(cards_[place].ruled_out, opinion.ruled_out);
  }
  setting_buttons_ = false;
}

}  // namespace facesketch::plugin
