#!/bin/sh
# wget -r on the seeds' hosts, following the same elements as we do. It saves files and extracts nothing.
#
#   wget.sh SEEDS FOLDER
wget --quiet --recursive --level=inf --follow-tags=a,area,frame,iframe --ca-certificate="$SSL_CERT_FILE" \
  --input-file="$1" --directory-prefix="$2" || [ $? = 8 ] # 8: some link was broken
