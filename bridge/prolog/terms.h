// Makes and reads SWI-Prolog's terms. Nothing here parses text, so no text can
// become code.
//
//   const Frame frame;
//   const Term fact = Compound("heard", {Symbol("Myrto"), String(line)});
//
// Only the thread that started the Engine may call these.

#ifndef AGORA_BRIDGE_PROLOG_TERMS_H_
#define AGORA_BRIDGE_PROLOG_TERMS_H_

#include <SWI-Prolog.h>

#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace agora::prolog {

// A handle, which lasts as long as the Frame in which it was made.
using Term = term_t;

class Frame {
 public:
  Frame() : id_(PL_open_foreign_frame()) { PL_mark_string_buffers(&buffers_); }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() {
    PL_release_string_buffers_from_mark(buffers_);
    PL_close_foreign_frame(id_);
  }

 private:
  fid_t id_;
  // Converting text takes buffers, which a foreign frame does not give back.
  buf_mark_t buffers_ = 0;
};

// A copy of a term that outlives every frame.
class Record {
 public:
  explicit Record(Term term) : copy_(PL_record(term), &PL_erase) {}

  // A new term like it, with new variables.
  Term Get() const;

 private:
  std::unique_ptr<std::remove_pointer_t<record_t>, void (*)(record_t)> copy_;
};

// --- Making. These end the program if Prolog's stacks are full. ---

Term Variable();
Term Atom(absl::string_view text);
Term String(absl::string_view text);
Term Float(double number);
Term Integer(int64_t number);

// A name of the service's as an atom that needs no quotes: `Myrto` is `myrto`.
Term Symbol(absl::string_view name);

Term Compound(absl::string_view name, absl::Span<const Term> arguments);
Term List(absl::Span<const Term> items);
// `[Item, ... | Tail]`.
Term List(absl::Span<const Term> items, Term tail);

// Makes the handle `target` stand for `value`, however old its frame.
void Assign(Term target, Term value);
// `variable` must be unbound.
void Bind(Term variable, Term value);

// --- Reading. Each is empty for a term of another sort. ---

// The name of an atom or a compound.
std::optional<std::string> NameOf(Term term);
std::vector<Term> ArgumentsOf(Term term);
std::optional<std::vector<Term>> ItemsOf(Term list);

// Of an atom, a string or a number.
std::optional<std::string> TextOf(Term term);

// Of a finite number, or of an expression such as `pi/2`.
std::optional<double> ValueOf(Term term);

// Any term as writeq/1 shows it, cut short if it is deep.
std::string Show(Term term);

// Solves a goal once, in the module of prolog/client.pl. False if it fails or
// throws.
bool Holds(Term goal);

}  // namespace agora::prolog

#endif  // AGORA_BRIDGE_PROLOG_TERMS_H_
