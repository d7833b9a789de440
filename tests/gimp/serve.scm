; SPDX-License-Identifier: GPL-3.0-or-later
; Keeps one GIMP at the tests' service: each request is an expression read from a named pipe, and
; its value or its error goes back through another as JSON.

(define (put-string text port)
  (display "\"" port)
  (for-each (lambda (letter)
              (cond ((memv letter '(#\" #\\)) (display "\\" port) (display letter port))
                    ((char=? letter #\newline) (display "\\n" port))
                    (else (display letter port))))
            (string->list text))
  (display "\"" port))

(define (put value port)
  (cond ((vector? value) (put (vector->list value) port))
        ((list? value)
         (display "[" port)
         (let next ((rest value))
           (when (pair? rest)
             (put (car rest) port)
             (if (pair? (cdr rest)) (display "," port))
             (next (cdr rest))))
         (display "]" port))
        ((number? value) (display value port))
        ((string? value) (put-string value port))
        ((boolean? value) (display (if value "true" "false") port))
        (else (display "null" port))))

(define *error-hook* *error-hook*)

(define (answer request)
  (call/cc (lambda (return)
             (set! *error-hook* (lambda problem (return (list #f problem))))
             (list #t (eval request)))))

(define (serve requests replies)
  (let* ((in (open-input-file requests))
         (request (read in)))
    (close-input-port in)
    (let* ((reply (answer request))
           (out (open-output-file replies)))
      (put reply out)
      (close-output-port out)))
  (serve requests replies))
