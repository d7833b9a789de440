; SPDX-License-Identifier: GPL-3.0-or-later
; A user's script for facesketch 0.1 on GIMP 2.10. Every later version must run it: never edit it.

(define (use-everything portrait pairs gallery out)
  (let* ((image (car (gimp-file-load RUN-NONINTERACTIVE portrait portrait)))
         (photo (car (gimp-image-get-active-layer image)))
         (model (car (plug-in-facesketch-train RUN-NONINTERACTIVE pairs
                       (string-append out "/style.fsm")
                       "--method wang2011 --patch 9 --overlap 3 --neighbours 2 --search position
                        --clusters 2 --atoms 8 --beta 0.05 --lambda 0.1 --force")))
         (sketch (car (plug-in-facesketch-sketch RUN-NONINTERACTIVE image photo ""
                        "--detail 1.5 --strokes 0.8 --line-weight 1.2 --darkness 1.1
                         --background paper --face 1 --threads 2")))
         (found (plug-in-facesketch-search RUN-NONINTERACTIVE image sketch gallery ""
                                           "--top 1 --matcher best"))
         (synthetic (car (plug-in-facesketch-photo RUN-NONINTERACTIVE image sketch model
                                                   "--colour --eyes 112,96,154,94")))
         (counts (plug-in-facesketch-batch RUN-NONINTERACTIVE gallery out ""
                                           "--direction sketch --format jpeg --force")))
    (list (car (gimp-item-get-name sketch))
          (car (gimp-item-get-name synthetic))
          (cadr found)
          (vector-length (cadddr found))
          counts)))
