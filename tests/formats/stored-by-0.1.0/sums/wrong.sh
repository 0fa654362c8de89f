#!/bin/sh
read a b; echo $((a % 500 + b))
