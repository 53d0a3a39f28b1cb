name: network
description: An organization with external addresses, SNAT and a load balancer
runtime: nodejs
