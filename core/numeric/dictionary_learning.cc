// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/dictionary_learning.h"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>
#include <opencv2/core.hpp>
#include <vector>

#include "core/numeric/kernels.h"
#include "core/numeric/lasso.h"

namespace facesketch {
namespace {

Eigen::Map<Eigen::VectorXf> row_of(cv::Mat1f& matrix, int row) {
  return {matrix[row], matrix.cols};
}

// What the update of the atoms needs to know about the codes.
struct Usage {
  cv::Mat1f codes_by_codes;
  cv::Mat1f codes_by_signals;
  std::vector<int> worst_first;  // the signals, by how much of each is left unexplained
};

Usage code_all(cv::Mat1f signals, cv::Mat1f& atoms, double beta) {
  cv::Mat1f codes = codes_of(signals, atoms, beta);
  Usage usage{cv::Mat1f::zeros(atoms.rows, atoms.rows), cv::Mat1f::zeros(atoms.size()),
              std::vector<int>(signals.rows)};
  Eigen::VectorXf rest;
  std::vector<float> errors(signals.rows);
  for (int i = 0; i < signals.rows; ++i) {
    const auto code = row_of(codes, i);
    rest = row_of(signals, i);
    for (int atom = 0; atom < atoms.rows; ++atom) {
      if (code[atom] == 0) continue;
      row_of(usage.codes_by_codes, atom) += code[atom] * code;
      row_of(usage.codes_by_signals, atom) += code[atom] * row_of(signals, i);
      rest -= code[atom] * row_of(atoms, atom);
    }
    errors[i] = rest.squaredNorm();
  }
  std::iota(usage.worst_first.begin(), usage.worst_first.end(), 0);
  std::ranges::stable_sort(usage.worst_first, [&](int a, int b) { return errors[a] > errors[b]; });
  return usage;
}

// Block coordinate descent: each atom in turn becomes the best for the codes and the other atoms.
void update_atoms(Usage& usage, cv::Mat1f& atoms) {
  Eigen::VectorXf explained(atoms.cols);
  for (int atom = 0; atom < atoms.rows; ++atom) {
    const float use = usage.codes_by_codes(atom, atom);
    if (use == 0) continue;
    weigh_rows(atoms[0], std::span(usage.codes_by_codes[atom], atoms.rows),
               std::span(explained.data(), atoms.cols));
    row_of(atoms, atom) += (row_of(usage.codes_by_signals, atom) - explained) / use;
    row_of(atoms, atom).normalize();
  }
}

// An atom that is unused, or all but equal to another, starts again as a badly explained signal.
void replace_idle_atoms(cv::Mat1f signals, const Usage& usage, cv::Mat1f& atoms) {
  constexpr float kMostCoherence = 0.95F;
  auto next = usage.worst_first.begin();
  for (int atom = 0; atom < atoms.rows && next != usage.worst_first.end(); ++atom) {
    bool idle = usage.codes_by_codes(atom, atom) == 0;
    for (int other = 0; other < atom && !idle; ++other) {
      idle = std::abs(row_of(atoms, atom).dot(row_of(atoms, other))) > kMostCoherence;
    }
    if (idle) row_of(atoms, atom) = row_of(signals, *next++).normalized();
  }
}

}  // namespace

cv::Mat1f codes_of(const cv::Mat1f& signals, const cv::Mat1f& atoms, double beta) {
  constexpr float kTolerance = 0.01F;
  const Lasso lasso(atoms);
  cv::Mat1f codes(signals.rows, atoms.rows);
  for (int i = 0; i < signals.rows; ++i) {
    lasso.solve(std::span(signals[i], signals.cols), static_cast<float>(beta), kTolerance,
                std::span(codes[i], codes.cols));
  }
  return codes;
}

cv::Mat1f learn_dictionary(const cv::Mat1f& signals, int atoms, double beta, int rounds) {
  constexpr int kSweeps = 2;          // over the atoms, in each round
  constexpr int kRoundsToSettle = 2;  // after the last atom is replaced
  cv::Mat1f dictionary = cv::Mat1f::zeros(atoms, signals.cols);
  const int seeds = std::min(atoms, signals.rows);
  for (int atom = 0; atom < seeds; ++atom) {
    signals.row(atom * signals.rows / seeds).copyTo(dictionary.row(atom));
    row_of(dictionary, atom).normalize();
  }
  for (int round = 1; round <= rounds; ++round) {
    Usage usage = code_all(signals, dictionary, beta);
    for (int sweep = 0; sweep < kSweeps; ++sweep) update_atoms(usage, dictionary);
    if (round + kRoundsToSettle <= rounds) replace_idle_atoms(signals, usage, dictionary);
  }
  return dictionary;
}

}  // namespace facesketch
