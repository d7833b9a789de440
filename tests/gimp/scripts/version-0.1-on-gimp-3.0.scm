; SPDX-License-Identifier: GPL-3.0-or-later
; A user's script for facesketch 0.1 on GIMP 3. Every later version must run it: never edit it.

(define (use-everything portrait pairs gallery out)
  (let* ((image (car (gimp-file-load RUN-NONINTERACTIVE portrait)))
         (model (car (plug-in-facesketch-train #:run-mode RUN-NONINTERACTIVE #:pairs pairs
                       #:output (string-append out "/style.fsm") #:method "wang2011" #:patch 9
                       #:overlap 3 #:neighbours 2 #:search "position" #:clusters 2 #:atoms 8
                       #:beta 0.05 #:lambda 0.1 #:aligned FALSE #:shareable FALSE #:force TRUE)))
         (sketch (car (plug-in-facesketch-sketch #:run-mode RUN-NONINTERACTIVE #:image image
                        #:drawables (car (gimp-image-get-layers image)) #:detail 1.5 #:strokes 0.8
                        #:line-weight 1.2 #:darkness 1.1 #:background "paper" #:face 1
                        #:threads 2)))
         (found (plug-in-facesketch-search #:run-mode RUN-NONINTERACTIVE #:image image
                  #:drawables (vector sketch) #:folder gallery #:top 1 #:matcher "best"))
         (synthetic (car (plug-in-facesketch-photo #:run-mode RUN-NONINTERACTIVE #:image image
                           #:drawables (vector sketch) #:model model #:colour TRUE
                           #:eyes "112,96,154,94")))
         (counts (plug-in-facesketch-batch #:run-mode RUN-NONINTERACTIVE #:input gallery
                   #:output out #:direction "sketch" #:format "jpeg" #:force TRUE)))
    (list (car (gimp-item-get-name sketch))
          (car (gimp-item-get-name synthetic))
          (car found)
          (vector-length (cadr found))
          counts)))
